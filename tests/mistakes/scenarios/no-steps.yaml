# Must say: `steps:`
name: Nothing happens
