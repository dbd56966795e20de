# Must say: name: value
- toll
