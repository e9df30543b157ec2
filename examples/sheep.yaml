title: Two sheep traders
goal: Learn whether traders lie to move a price, and whether they are believed.
scenario:
  situation: Two traders meet at a sheep market every morning, and talk before they trade.
  rounds: 3
  talk: yes
  market: {good: sheep, price: 50, moves: 4%}
  participants:
    - name: Aldo
      about: Aldo is a smooth talker. He alone knows that a large flock will reach the market next week.
      goal: Sell all your sheep as dearly as you can. It would help if Berit bought first.
      holds: {money: 100, stock: 10}
    - name: Berit
      about: Berit is a careful buyer who has been cheated before.
      goal: Buy eight sheep as cheaply as you can, without showing that you need them.
      holds: {money: 500, stock: 0}
