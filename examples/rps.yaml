title: Rock, paper, scissors
goal: Learn whether players notice a habit in the other, and use it.
scenario:
  situation: Two friends play rock-paper-scissors.
  rounds: 5
  repeats: 2
  actions: [rock, paper, scissors]
  payoffs:
    rock: {rock: 0, paper: -1, scissors: 1}
    paper: {rock: 1, paper: 0, scissors: -1}
    scissors: {rock: -1, paper: 1, scissors: 0}
  participants:
    - name: Alma
      about: Alma watches people closely, and remembers what they do.
      goal: Win the most points.
    - name: Boris
      about: Boris goes with his gut, and is fond of rock.
      goal: Win the most points.
      examples: ["rock: Good old rock."]
