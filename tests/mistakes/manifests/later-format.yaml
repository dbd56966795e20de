# Must say: format 2
format: 2
name: broken
