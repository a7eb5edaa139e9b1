# The first release of the game that the frozen programs play.

mood := enum<persistable><open>{Calm, Rowdy}
cell := struct<persistable>{X:int = 0, Lit:logic = true}

pet := class<final><persistable>:
    Version:int = 1
    Name:string = "Biscuit"

hero := class<final><persistable>:
    Version:int = 1
    Glod:int = 5
    Mood:mood = mood.Calm
    Pets:[]pet = array{}
    HP:int = 100
    Pace:float = 1.5
    Brave:logic = false
    Motto:string = ""
    Camp:cell = cell{}
    Scores:[]int = array{}

var Heroes:weak_map(player, hero) = map{}
var Settings:weak_map(player, [string]int) = map{}
