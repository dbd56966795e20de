about: Marlon's rescue is free.

change:
  tables:
    rescuers:
      about: Who may find a player that passed out. Marlon's rescue is free.
      rows:
        marlon: {charges: false}
