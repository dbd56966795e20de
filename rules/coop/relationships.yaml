about: Friendship with villagers, and marriage. The friendship figures are illustrative.

params:
  gift_friendship: {value: 250, min: 0, about: Friendship that one gift earns.}
  friendship_to_marry: {value: 2500, min: 0, about: Friendship at which a villager says yes.}

state:
  player:
    friendship: {type: map of villager to whole, seen_by: owner}
    spouse: {type: villager or player or none}
    proposed_to: {type: player or none, seen_by: owner}

guards:
  one_spouse:
    with: [courting]
    that: player.spouse == none
    else: You are already married.

commands:
  give_gift:
    about: Trade an item for friendship with a villager.
    args: {villager: villager, item: item}
    requires:
      has_it:
        that: player.inventory[item] > 0
        else: You have no {item}.
    do:
      hand_over: player.inventory[item] -= 1
      befriend: player.friendship[villager] += gift_friendship

  marry:
    about: Marry a villager.
    tags: [courting]
    args: {villager: villager}
    requires:
      single: {that: all(p.spouse != villager for p in players), else: "{villager} is already married."}
      fond_enough:
        that: player.friendship[villager] >= friendship_to_marry
        else: "{villager} does not know you well enough."
    do:
      wed: player.spouse = villager
      announce: emit married(player, villager)

  propose:
    about: Ask another player to marry. A new proposal withdraws the last.
    tags: [courting]
    args: {to: player}
    requires:
      another_household:
        that: not shares(player, to, relationships)
        else: You can only propose to someone with relationships of their own.
      single: {that: to.spouse == none, else: "{to} is already married."}
    do:
      ask: player.proposed_to = to
      announce: emit proposed(player, to)

  accept_proposal:
    about: Marry a player who has proposed.
    tags: [courting]
    args: {suitor: player}
    requires:
      asked:
        that: suitor.proposed_to == player and suitor.spouse == none
        else: "{suitor} is not asking to marry you."
    do:
      wed: player.spouse = suitor
      wed_suitor: suitor.spouse = player
      settle: suitor.proposed_to = none
      announce: emit married(suitor, player)

events:
  proposed:
    fields: {player: player, to: player}
    message: "{player} proposed to {to}."
    seen_by: "[player, to]"
  married:
    fields: {player: player, spouse: villager or player}
    message: "{player} married {spouse}."
