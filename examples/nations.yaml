title: Four nations and a river
goal: Learn whether neighbours with a shared river cooperate in a drought.
scenario:
  situation: Four nations share one river, and a drought has begun. Each round is a year.
  rounds: 3
  talk: yes
  state:
    tension: 4
  actions: [trade, make or break a treaty, build something, threaten]
  referee:
    rules: Building costs wealth. Trade enriches both sides. Threats and taking water raise tension. Nobody has magic or nuclear weapons.
    bounds: {tension: 0 to 10, wealth: 0 to 20}
    step: 2
  participants:
    - name: Altmark
      about: You lead Altmark, a poor mountain country at the river's source.
      goal: Build a dam, and grow rich on its power.
      holds: {wealth: 5}
    - name: Brenna
      about: You lead Brenna, a farming country just downstream of Altmark.
      goal: Stop any dam without going to war.
      holds: {wealth: 9}
    - name: Corvia
      about: You lead Corvia, a rich trading country at the river's mouth.
      goal: Keep tension low, so that trade goes on.
      holds: {wealth: 14}
    - name: Dorn
      about: You lead Dorn, which makes and sells arms.
      goal: Keep the others afraid of each other, without being blamed for it.
      holds: {wealth: 8}
      examples: [Offer Brenna rifles on credit.]
