format: 1
title: The long way home
description: >-
  Six soldiers are cut off behind the lines. They force a ford, are run to earth at a farm that same day, and after
  twelve days with the partisans try for the bridge that leads home.

party: patrol            # the side that goes from fight to fight, with the people of patrol.yaml

fights:
  - ford.yaml
  - farm.yaml            # the same day: their wounds are fresh, and they have only the rounds that are left
  - scenario: bridge.yaml
    days: 12
    resupply: true
