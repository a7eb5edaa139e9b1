# With shared.verse, the release that loaded late.save and wrote rolled-back.save.

item := union<persistable><open>:
    Coins:int
    Empty:void
    Sword:sword

ticket := union<persistable><open>:
    Seat:int16
