format: 1
title: Tombstone
description: Every key of a campaign.
party: lawmen
set: {lawmen.care: physician}
fights:
  - ok-corral
  - scenario: ok-corral
    title: The return match
    variant: nobody runs
    set: {lawmen.help: 2 hours}
    days: 2 weeks
    resupply: true
