format: 1
name: saved
about: The table that each file here holds. LibreOffice saved them, for save_with_libreoffice.py.
tables:
  foods:
    each: food
    columns:
      hunger: whole
      chance: number
      lasts: duration
      ripe_at: time
      raw: {type: switch, default: false}
      label: text
      goes_with: {type: list of food, default: []}
    rows:
      berries: {hunger: 10, chance: 12.5%, lasts: 10m, ripe_at: "6:00", raw: true, label: Wild berries}
      café: {hunger: 1250, chance: 0.3, lasts: 26h, ripe_at: "18:30", raw: true, label: "“Noir”; 5 €"}
      meat: {hunger: -20, chance: 1250.5, lasts: 1m30s, ripe_at: "26:00", label: "=1+1", goes_with: [berries, café]}
