about: When shops are open. What they sell, and the prices, are illustrative.

tables:
  shops:
    about: Each shop's hours and wares.
    each: shop
    columns:
      title: text
      opens: {default: 9:00 AM}
      closes: {default: 5:00 PM}
      closed_on: {type: list of weekday, default: []}
      prices: {type: map of item to whole, about: "What it sells, and for how much."}
    rows:
      general_store:
        {title: general store, closed_on: [wed], prices: {parsnip_seeds: 20, potato_seeds: 50, melon_seeds: 80}}
      carpenter:
        {title: carpenter's shop, closed_on: [tue], prices: {wood: 10, stone: 20}}
      ranch:
        {title: ranch, closes: 4:00 PM, closed_on: [mon, tue], prices: {milk: 250}}
      fish_shop:
        {title: fish shop, closed_on: [sat], prices: {sardine: 80}}
      clinic:
        {title: clinic, closes: 3:00 PM, prices: {parsnip_soup: 240}}
      saloon:
        {title: saloon, opens: 12:00 PM, closes: 24:00, prices: {bread: 120, coffee: 300, beer: 400}}
      travelling_cart:
        title: travelling cart
        opens: 6:00 AM
        closes: 8:00 PM
        closed_on: [mon, tue, wed, thu, sat]
        prices: {strawberry_seeds: 200}

state:
  world:
    open_shops:
      about: The shops that are open now.
      is: s for s in shops if s.opens <= world.time < s.closes and world.weekday not in s.closed_on

commands:
  buy:
    about: Buy from a shop while it is open.
    args:
      shop: shop
      item: item
      count: {type: whole, min: 1}
    let:
      cost: shop.prices[item] * count
    requires:
      open_today:
        that: world.weekday not in shop.closed_on
        else: The {shop.title} is closed on {world.weekday.title}s.
      open_now:
        that: shop in world.open_shops
        else: The {shop.title} is open from {shop.opens} to {shop.closes}.
      in_stock: {that: item in shop.prices, else: "The {shop.title} does not sell {item}."}
      can_pay: {that: player.money >= cost, else: "That costs {cost}g."}
    do:
      pay: player.money -= cost
      gather: player.inventory[item] += count
