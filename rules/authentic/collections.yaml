about: Each player fills their own collection.

change:
  ownership:
    collections:
      about: Collections are per player.
      shared: false
      of: [player.collection]

ownership:
  community:
    about: The museum and the bundles stay shared.
    shared: true
    of: [player.museum, player.bundles]
    split: copy
    merge: union
