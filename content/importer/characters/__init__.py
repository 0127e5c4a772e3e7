"""What a block with class levels adds to a monster's: classes, their options, Memory, gear and buffs."""
