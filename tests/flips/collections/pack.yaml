format: 1
name: own-collections
about: Each player has a collection, a museum and bundles.
extends: [coop]
change:
  ownership:
    collections: {shared: false}
