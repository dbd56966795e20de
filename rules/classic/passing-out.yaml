about: Passing out is free at home. Elsewhere a rescuer comes and sends a letter, whose words are illustrative.

tables:
  rescuers:
    about: Who may find a player that passed out away from home.
    each: rescuer
    columns:
      title: text
      weight: {default: 1, min: 0, about: How likely they are beside the others.}
      unless_married_to: {type: villager or none, about: They never come for this villager's spouse.}
      charges: {default: true, about: Whether being rescued by them costs the fee.}
      names_the_fee: {default: true, about: Whether their letter gives the sum.}
      letter: text
    rows:
      medics: {title: the company's medics, letter: Our team found you unconscious and took you home.}
      linus: {title: Linus, names_the_fee: false, letter: Someone was going through your pockets. I chased them off.}
      marlon: {title: Marlon, letter: I found you face down and carried you back.}
      harvey: {title: Harvey, unless_married_to: harvey, letter: You collapsed from overwork. Please rest.}

state:
  player:
    rescuer: {type: rescuer or none, about: "Who rescued them tonight, until the letter is delivered."}
    rescue_fee: {type: whole, about: "What their last rescue cost, whether or not the letter said so.", seen_by: owner}

formulas:
  rescuers_for:
    about: The rescuers who may come for a player, each with their weight.
    args: {player: player}
    is: "{r: r.weight for r in rescuers if r.unless_married_to == none or r.unless_married_to != player.spouse}"
  rescue_letter:
    about: What a rescuer writes the next morning.
    args: {rescuer: rescuer, fee: whole}
    let:
      bill: if fee > 0 then "The fee was {fee}g." else "There is no fee."
    is: if rescuer.names_the_fee then "{rescuer.letter} {bill}" else rescuer.letter

events:
  rescued:
    about: A player who passed out was brought home.
    fields: {player: player, rescuer: rescuer, fee: whole}
    message: "{player} was brought home by {rescuer.title}."
    seen_by: player

rules:
  note_the_rescue:
    about: The rescuer and the fee are kept for the letter.
    when: rescued
    do:
      who: player.rescuer = rescuer
      fee: player.rescue_fee = fee

  deliver_rescue_letters:
    about: The rescuer's letter comes with the morning's mail.
    after: deliver_mail
    for: player in players
    if: player.rescuer != none
    do:
      deliver: emit letter_arrived(player, player.rescuer.title, rescue_letter(player.rescuer, player.rescue_fee))
      forget: player.rescuer = none

change:
  tables:
    places:
      about: Passing out is free at home and dearer in the volcano. Animals have houses, and some rooms stay lit.
      columns:
        safe: {default: false, about: Passing out here is free and needs no rescuer.}
        pass_out_cap: {type: whole or none, min: 0, about: "The most that passing out here can cost, if not the usual cap."}
      rows:
        home: {safe: true}
        volcano: {pass_out_cap: 2500, about: Passing out here has a higher cap.}

  formulas:
    fee_cap:
      about: A place can have its own cap on the fee for passing out.
      is: player.place.pass_out_cap otherwise inherited

  rules:
    pass_out:
      about: Passing out is free in a safe place. Elsewhere a rescuer is drawn, and the fee is paid.
      let:
        rescuer: if player.place.safe then none else pick(rescuers_for(player))
        fee: if rescuer != none and rescuer.charges then inherited else 0
      do:
        rescue:
          if: rescuer != none
          do: emit rescued(player, rescuer, fee)

invariants:
  rescue_letters_are_delivered:
    about: No rescuer's letter is still owed once the day has begun.
    for: player in players
    that: world.overnight or player.rescuer == none
