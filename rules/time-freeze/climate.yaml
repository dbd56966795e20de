about: What follows the slowed date. Each curve goes by the share of the year that has passed. All figures are illustrative.

tables:
  leaf_colours:
    each: leaf_colour
    columns:
      from: {type: number, min: 0%, max: 100%, about: The share of the year at which the leaves turn this colour.}
    rows:
      pale_green: {from: 0%}
      green: {from: 12.5%}
      yellow: {from: 50%}
      red: {from: 62.5%}
      bare: {from: 75%}

curves:
  temperature_curve:
    about: Degrees Celsius.
    points: [[0%, 4], [37.5%, 25], [87.5%, -10], [100%, 4]]
  snow_curve:
    about: Centimetres of snow on the ground.
    points: [[75%, 0], [87.5%, 42], [100%, 0]]
  daylight_curve:
    about: Hours of daylight.
    points: [[0%, 10], [37.5%, 16], [87.5%, 8], [100%, 10]]

state:
  world:
    temperature: {is: temperature_curve(share_of_year(world.day_number))}
    snow_depth: {is: snow_curve(share_of_year(world.day_number))}
    daylight_hours: {is: daylight_curve(share_of_year(world.day_number))}
    leaf_colour: {is: last(c for c in leaf_colours if c.from <= share_of_year(world.day_number) sorted by c.from)}
    unslowed_temperature: {is: temperature_curve(share_of_year(world.unslowed_day_number))}
    unslowed_daylight_hours: {is: daylight_curve(share_of_year(world.unslowed_day_number))}

formulas:
  share_of_year:
    args: {day_number: whole}
    is: ((day_number - 1) mod days_in_the_year) / days_in_the_year
