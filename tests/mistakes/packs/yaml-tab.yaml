# Must say: has a tab
params:
	fee: 5
