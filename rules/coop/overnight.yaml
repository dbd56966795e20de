about: What happens overnight, in the order in which it happens.

events:
  night: {about: The first part of the overnight steps., quiet: true}
  morning: {about: The rest of the overnight steps., quiet: true}
  day_started: {about: The overnight steps are done., quiet: true}

rules:
  run_machines:
    about: 1. Machines get the night's minutes.
    when: night
    do:
      run: world.machine_minutes += day_ends - world.time + machine_minutes_a_night

  grow_crops:
    about: 2. Each watered crop grows a stage, and the soil dries.
    when: night
    for: crop in crops
    if: crop.watered
    do:
      grow:
        if: not crop.ripe
        do: crop.stage += 1
      dry: crop.watered = false

  sell_shipments:
    about: 3. The shipping bin is sold.
    when: night
    do:
      pay:
        for: player in players
        if: takings(player) > 0
        do: emit paid(player, takings(player), "the shipping bin")
      empty:
        for: shipment in shipments
        do: remove shipment

  dawn:
    about: Joins the night to the morning. Add to its condition to make the morning wait.
    whenever: world.overnight
    do:
      end_night:
        - world.overnight = false
        - for: player in connected  # a timed effect runs through the hours slept
          if: player.effect_ends_at != none
          do: player.effect_ends_at -= day_starts + 24 * 60 - world.time
      set_time: world.time = day_starts
      fresh_step: restart world.day_clock
      morning: emit morning()
      announce: emit day_started()

  move_the_date:
    about: 4. The date moves on. Crops out of season die, by the rule `wither`.
    when: morning
    do:
      count: world.mornings += 1
      move: emit date_moves(days_to_move)

  schedule_festival:
    about: 5. Today's festival is scheduled.
    when: morning
    do:
      schedule: world.festival = if world.date_is_new then festival_on_this_date else none
      reset: world.main_event_held = false
      announce:
        if: world.festival != none
        do: emit festival_today(world.festival)

  roll_weather:
    about: 6. Weather is rolled. Rain and storms water the crops.
    when: morning
    do:
      roll: world.weather = todays_weather
      report: emit weather_reported(world.weather)
      water:
        if: world.weather.waters_crops
        do:
          - for: crop in crops
            do: crop.watered = true

  deliver_mail:
    about: 7. Mail is delivered, to offline players too.
    when: morning
    for: letter in letters_for_today
    do:
      deliver:
        for: player in holders(mail)
        do: emit letter_arrived(player, letter.sender, letter.text)

  reset_villagers:
    about: 8. Villagers go back to the start of their schedules.
    when: morning
    do:
      go_home: world.whereabouts = villagers_at_home

  wake_players:
    about: 9. Players wake.
    when: morning
    for: player in connected
    do:
      energy: player.energy = waking_energy(player)
      health: player.health = waking_health(player)
      go_home: player.place = home
      close_menu: player.in_menu = false
      get_up: player.asleep = false
      forget: player.bedtime = none
      announce: emit woke(player)

  take_checkpoint:
    about: 10. A full checkpoint is taken.
    when: morning
    do:
      save: checkpoint
