title: "</title><script>window.ran = true</script>"
description: "<!-- [a link](javascript:alert(1)) & *stars*"
weapons:
  "<img src=x onerror=alert(1)>": {attack: fire, harm: bullet, rating: 3, range: 30}
map:
  positions:
    "</svg><u>here": {at: [0, 0]}
    "a | b": {at: [10, 0], cover: 1}
sides:
  "<u>reds":
    members:
      "</script><u>Ann": {at: "</svg><u>here", readiness: 2, weapons: ["<img src=x onerror=alert(1)>"]}
  "_$x^2$":
    members:
      "李 \"Bob\" | {{7*7}}": {at: "a | b", readiness: 2, weapons: [rifle]}
end: {rounds: 3}
