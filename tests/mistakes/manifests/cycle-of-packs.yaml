# Must say: circle
format: 1
name: broken
extends: [../above]
