about: The collection of things shipped, the museum and the bundles. The bundles are illustrative.

tables:
  bundles:
    each: bundle
    columns:
      needs: list of item
    rows:
      spring_crops: {needs: [parsnip, green_bean, cauliflower, potato]}
      blacksmith: {needs: [copper_bar, iron_bar, gold_bar]}

state:
  player:
    collection: {type: list of item, about: Every kind of item that has been shipped.}
    museum: {type: list of item, about: What has been donated.}
    bundles: {type: list of bundle, about: The bundles that are complete.}

commands:
  donate:
    about: Give the museum something that it lacks.
    args: {item: item}
    requires:
      wanted: {that: item.for_museum, else: "The museum has no use for {item}."}
      new: {that: item not in player.museum, else: "The museum already has {item}."}
      has_it:
        that: player.inventory[item] > 0
        else: You have no {item}.
    do:
      hand_over: player.inventory[item] -= 1
      exhibit: player.museum += item

  complete_bundle:
    about: Hand over one of each item that a bundle needs.
    args: {bundle: bundle}
    requires:
      open: {that: bundle not in player.bundles, else: That bundle is already complete.}
      has_them:
        that: all(player.inventory[item] > 0 for item in bundle.needs)
        else: That bundle needs {bundle.needs}.
    do:
      hand_over:
        for: item in unique(bundle.needs)
        do: player.inventory[item] -= 1
      complete: player.bundles += bundle

rules:
  collect_what_is_shipped:
    when: shipped
    if: item not in player.collection
    do:
      collect: player.collection += item
