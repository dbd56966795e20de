format: 1
name: lazy-beach
about: Gives two places a pace of their own, for the scenario beside this folder.
extends: [place-speed]
change:
  tables:
    places:
      rows:
        beach: {minute_length: 3s}
        saloon: {minute_length: 0.5s}
