format: 1
name: place-speed
about: Time runs slower indoors, and any place can set its own pace. When players are apart, the fastest applies.
extends: [coop]

params:
  indoor_minute_length: {value: 1.4s, min: 0.001s, about: Real time that one game minute takes indoors.}

formulas:
  own_minute:
    about: How long a minute takes in a place, or none if that is left to the pack underneath.
    args: {place: place}
    is: place.minute_length otherwise (if place.indoors then indoor_minute_length else none)

change:
  tables:
    places:
      columns:
        minute_length: {type: duration or none, min: 0.001s, about: Real time that one game minute takes here.}
  formulas:
    timekeepers: p for p in inherited if own_minute(p.place) == none
    minute_now: min(own_minute(p.place) otherwise inherited for p in present) otherwise inherited
