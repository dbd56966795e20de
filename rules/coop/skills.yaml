about: Experience, levels and professions. The professions and targets are illustrative.

tables:
  skills:
    each: skill
    rows: [farming, mining, foraging, fishing, combat]

  professions:
    each: profession
    columns: {skill: skill, level: whole}
    rows:
      rancher: {skill: farming, level: 5}
      tiller: {skill: farming, level: 5}
      miner: {skill: mining, level: 5}
      forester: {skill: foraging, level: 5}
      fighter: {skill: combat, level: 5}

  target_types:
    about: What can be struck until it falls.
    each: target_type
    columns:
      hits: {type: whole, min: 1}
      skill: skill
      experience: {type: whole, min: 0}
      drops: item
    rows:
      monster: {hits: 3, skill: combat, experience: 20, drops: slime}
      tree: {hits: 5, skill: foraging, experience: 12, drops: wood}
      rock: {hits: 2, skill: mining, experience: 5, drops: stone}

curves:
  level_at:
    about: The level that some experience is worth, before rounding down.
    points:
      [[0, 0], [100, 1], [380, 2], [770, 3], [1300, 4], [2150, 5], [3300, 6], [4800, 7], [6900, 8], [10000, 9], [15000, 10]]

state:
  player:
    experience: {type: map of skill to whole, seen_by: owner}
    professions: {type: list of profession, seen_by: owner}
  targets:
    each: target
    type: target_type
    hits_taken: whole

formulas:
  level:
    args: {player: player, skill: skill}
    is: floor(level_at(player.experience[skill]))

commands:
  spawn:
    about: The game puts a monster, a tree or a rock into the world.
    by: game
    args: {id: text, target: target_type}
    requires:
      free: {that: id not in targets, else: "There is already a target called {id}."}
    do:
      spawn: create targets[id] with type = target

  strike:
    about: One hit or swing. Whoever lands the last one gets the experience.
    args: {id: target}
    do:
      hit: id.hits_taken += 1
      fell:
        if: id.hits_taken >= id.type.hits
        do:
          loot: player.inventory[id.type.drops] += 1
          learn: emit experience_gained(player, id.type.skill, id.type.experience)
          clear: remove id

  choose_profession:
    about: Take up a profession that a skill level allows.
    args: {profession: profession}
    requires:
      skilled:
        that: level(player, profession.skill) >= profession.level
        else: That takes {profession.skill} level {profession.level}.
      first_choice:
        that: not any(p.skill == profession.skill and p.level == profession.level for p in player.professions)
        else: That choice has been made.
    do:
      choose: player.professions += profession

events:
  experience_gained:
    about: Emit this to give experience.
    fields: {player: player, skill: skill, amount: whole}
    message: "{player} gained {amount} {skill} experience."
    seen_by: player
  level_gained:
    fields: {player: player, skill: skill, level: whole}
    message: "{player} reached {skill} level {level}."

rules:
  gain_experience:
    when: experience_gained
    let:
      level_before: level(player, skill)
    do:
      add: player.experience[skill] += amount
      level_up:
        if: level(player, skill) > level_before
        do: emit level_gained(player, skill, level(player, skill))
