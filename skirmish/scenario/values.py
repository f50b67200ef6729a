"""Single values as people write them."""

Text = str
Name = str
Flag = bool
Whole = int
Metres = float
Seconds = float
Percent = float
Dice = str
