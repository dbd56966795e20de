about: When night falls.

change:
  tables:
    seasons:
      rows:
        winter: {nightfall: 5:00 PM, about: Winter's night falls at 5:00 PM.}
