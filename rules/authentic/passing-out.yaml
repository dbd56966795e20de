about: Who charges for a rescue.

change:
  tables:
    rescuers:
      rows:
        marlon: {charges: false, about: Marlon's rescue is free.}
