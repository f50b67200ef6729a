format: 1
scenario: scenario.yaml
question: sweep
vary: {musket.dm: 0..1}
runs: 3
seed: 1
