about: The weather. Each season's chances are in the table `seasons`.

params:
  fine_weather: {value: sun, type: weather, about: The weather of the first day and of festivals.}

tables:
  weathers:
    each: weather
    columns:
      waters_crops: {default: false}
      report: text
    rows:
      sun: {report: It is sunny.}
      wind: {report: It is windy.}
      rain: {report: It is raining., waters_crops: true}
      storm: {report: A storm is raging., waters_crops: true}
      snow: {report: It is snowing.}

state:
  world:
    weather: {type: weather, start: fine_weather}

formulas:
  todays_weather:
    about: The morning's roll.
    is: if world.festival != none then fine_weather else ordinary_weather
  ordinary_weather:
    about: The weather of a day with no festival.
    is: pick(world.season.weather)

events:
  weather_reported:
    fields: {weather: weather}
    message: "{weather.report}"
