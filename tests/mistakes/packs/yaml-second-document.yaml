# Must say: ---
params: {fee: 5}
---
params: {fine: 6}
