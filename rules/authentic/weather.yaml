about: Weather is rolled a day ahead, and some dates always have the same.

tables:
  fixed_weathers:
    about: Dates whose weather is not left to chance. The first row that fits is used.
    each: fixed_weather
    columns:
      days: list of whole
      season: {type: season or none, about: "Without one, it holds in every season."}
      year: {type: whole or none, about: "Without one, it holds in every year."}
      weather: weather
    rows:
      first_of_the_season: {days: [1], weather: sun}
      opening_sun: {days: [2, 4, 5], season: first_season, year: 1, weather: sun}
      opening_rain: {days: [3], season: first_season, year: 1, weather: rain}
      summer_storms: {days: [13, 26], season: summer, weather: storm}
      night_market: {days: [15, 16, 17], season: winter, weather: sun}

state:
  world:
    rolled_weather: {type: weather, start: fine_weather, about: What chance gave for tomorrow., seen_by: game}
    forecast:
      about: Tomorrow's weather.
      is: >-
        if days_to_tomorrow > 0 and any(f.season == season_tomorrow and f.day == day_tomorrow for f in festivals)
        then fine_weather
        else weather_fixed_for(day_tomorrow, season_tomorrow, year_tomorrow) otherwise world.rolled_weather

formulas:
  day_tomorrow:
    about: Tomorrow's day of the season.
    is: (world.day - 1 + days_to_tomorrow) mod days_per_season + 1
  season_tomorrow:
    about: Tomorrow's season.
    is: if world.day + days_to_tomorrow > days_per_season then next(world.season) else world.season
  year_tomorrow:
    about: Tomorrow's year.
    is: if season_tomorrow < world.season then world.year + 1 else world.year
  weather_fixed_for:
    about: The weather that a date always has, or none.
    args: {day: whole, season: season, year: whole}
    is: >-
      first(f.weather for f in fixed_weathers if day in f.days and f.season in [none, season] and f.year in [none, year])
      otherwise none

commands:
  forecast:
    about: Ask for tomorrow's weather.
    tags: [ask]
    chat: /forecast
    do:
      show: emit forecast_shown(player, world.forecast)

events:
  forecast_shown:
    about: A player asked for the forecast.
    fields: {player: player, weather: weather}
    message: "Tomorrow's forecast: {weather}."
    seen_by: player

rules:
  roll_ahead:
    about: Tomorrow's weather is rolled once today's is set, and when a world is made.
    when: [started, morning]
    after: roll_weather
    do:
      roll: world.rolled_weather = pick(season_tomorrow.weather)

change:
  formulas:
    ordinary_weather:
      about: Some dates have fixed weather. The others have what was rolled yesterday, if it suits the season.
      is: >-
        weather_fixed_for(world.day, world.season, world.year)
        otherwise (if world.season.weather[world.rolled_weather] > 0 then world.rolled_weather else inherited)
