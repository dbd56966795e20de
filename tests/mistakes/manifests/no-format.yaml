# Must say: format: 1
name: broken
extends: [harbour]
