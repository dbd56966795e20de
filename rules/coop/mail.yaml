about: Letters. Delivery is one of the overnight steps, and all rows are illustrative.

params:
  mailbox_size: {value: 20, min: 0, about: Letters that a mailbox keeps.}

tables:
  letters:
    each: letter
    columns:
      season: season
      day: whole
      year: {type: whole or none, about: "Without one, it comes every year."}
      sender: text
      text: text
    rows:
      welcome: {season: spring, day: 3, year: 1, sender: the mayor, text: Welcome to the valley.}
      egg_hunt: {season: spring, day: 12, sender: the mayor, text: Bring a basket to the egg hunt.}
      summer_seeds: {season: summer, day: 1, sender: the general store, text: Summer seeds are in.}
      first_frost: {season: fall, day: 26, sender: the mayor, text: Bring your crops in before the frost.}

state:
  player:
    mailbox: {type: list of letter_arrived, about: "The latest letters, oldest first.", seen_by: owner}

formulas:
  letters_for_today:
    is: >-
      l for l in letters
      if world.date_is_new and l.season == world.season and l.day == world.day and l.year in [none, world.year]

commands:
  read_mail:
    about: Take the oldest letter out of the mailbox and read it.
    requires:
      has_mail: {that: count(player.mailbox) > 0, else: The mailbox is empty.}
    let:
      oldest: first(player.mailbox)
    do:
      take: player.mailbox = latest(player.mailbox, count(player.mailbox) - 1)
      show: emit letter_read(player, oldest.sender, oldest.text)

events:
  letter_arrived:
    about: Emit this to deliver a letter.
    fields: {player: player, sender: text, text: text}
    message: "{player} has a letter from {sender}."
    seen_by: p for p in players if shares(p, player, mail)
  letter_read:
    fields: {player: player, sender: text, text: text}
    message: "From {sender}: {text}"
    seen_by: player

rules:
  fill_the_mailbox:
    when: letter_arrived
    do:
      keep: player.mailbox = latest(player.mailbox + event, mailbox_size)
