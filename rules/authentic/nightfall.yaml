about: Winter's night falls an hour earlier.

change:
  tables:
    seasons:
      about: Night falls at 8:00 PM, in fall at 7:00 PM and in winter at 5:00 PM.
      rows:
        winter: {nightfall: 5:00 PM}
