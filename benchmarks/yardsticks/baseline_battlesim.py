"""Nine against nine in battlesim, which has hit points and free movement, and no cover or sight.

Usage: python baseline_battlesim.py [fights]
"""

import sys
import time

import battlesim

fights = int(sys.argv[1]) if len(sys.argv) > 1 else 5000
battle = battlesim.Battle(use_tqdm=False)
# With its usual placing the armies start mingled, which is its quickest fight.
battle.create_army([battlesim.Composite("B1 battledroid", 9), battlesim.Composite("Clone Trooper", 9)])
battle.simulate_k(10)  # Numba compiles here, outside the timing.
start = time.perf_counter()
battle.simulate_k(fights)
print(f"fights={fights} fights/s={fights / (time.perf_counter() - start):.0f}")
