# declares: profile mood
profile := class<final><persistable>:
    Declared:int = Tuning.StartGold # is: int = 5
    Set:int = Hard.StartGold * 2 # is: int = 2
    Copied:int = Same.StartGold # is: int = 1
    Text:string = "{Tuning.StartGold} " + Tuning.Title # is: string = "5 coins"
    Mood:mood = Tuning.Mood # is: mood = mood.Calm
    Height:float = Tuning.Spawn.Z # is: float = 1.5
    Converted:[]int = Tuning.Pair # is: []int = array{1, 2}
    Nested:int = Game.Rules.StartGold # is: int = 7
    Picked:int = Picked.StartGold # is: int = 7
    Overridden:int = Derived.Lives # is: int = 9
    Scoped:[]int = Stock.Prices # is: []int = array{3}
    Inner:[]int = Shop.Usual.Prices # is: []int = array{4}
mood := enum<persistable>{Calm}
tuning := struct:
    @editable
    StartGold<public>:int = 5
    Roll:int = GetRandomInt(0, 9)
    Odd:int = if (true?) then 1 else 2
    Device:button_device = button_device{}
    Title:string = "coins"
    Mood:mood = mood.Calm
    Spawn:vector3 = vector3{Z := 1.5}
    Pair:tuple(int, int) = (1, 2)
settings := tuning
Tuning:tuning = tuning{}
Hard:settings = settings:
    Roll := Dice()
    StartGold := 1
Same:tuning = (Hard)
game := class:
    var Score:int = 0
    Start():void =
        Rules:int = 0
    Rules:tuning = tuning{StartGold := 7}
    Lives:int = 3
long_game := class(game){Lives<override>:int = 9}
Game:game = game{}
Picked:tuning = Game.Rules
Derived:game = long_game{}
Price:int = 3
Stock:Shop.stock = Shop.stock{Prices := array{Price}}
Shop := module:
    prices := []int
    Cost:int = 4
    stock := struct{Prices:prices = array{Cost}}
    Usual:stock = stock{}
