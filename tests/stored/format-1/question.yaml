format: 1
scenario: duel.yaml
question: compare
runs: 20
seed: 1
