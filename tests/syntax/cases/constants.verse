# declares: defaults pet mood
defaults := class<final><persistable>:
    Sum:int = 2 + 3 * 4 - (1 - 2) # is: int = 15
    Chain:int = Doubled - 1 - 1 # is: int = 12
    Real:float = 0.1 + 0.2 # is: float = 0.30000000000000004
    Scaled:float = 3 * 0.5 / 2.0 # is: float = 0.75
    Edge:int = -9223372036854775807 - 1 # is: int = -9223372036854775808
    Negated:int = -Seven # is: int = -7
    Text:string = Greeting + ", " + Moss.Name # is: string = "Hi, Moss"
    Joined:[]int = Primes + array{5} + Pair # is: []int = array{2, 3, 5, 8, 9}
    Whole:pet = Moss # is: pet = pet{Name := "Moss"}
    Inherited:float = Moss.Home.Z # is: float = 1.5
    Unwritten:float = Moss.Home.X # is: float = 0.0
    Mood:feeling = feeling.Calm # is: mood = mood.Calm
    Aliased:pets = array{animal{}} # is: []pet = array{pet{}}
    Converted:[][]int = Pairs # is: [][]int = array{array{8, 9}}
    Word:string = Letters # is: string = "ok"
Doubled:int = Seven * 2
Seven<public>:int = 7
Greeting:string = "Hi"
Primes:[]int = array{2, 3}
Pair:tuple(int, int) = (8, 9)
Pairs:[]tuple(int, int) = array{Pair}
Letters:tuple(char, char) = ('o', 'k')
Moss:animal = pet{Name := "Moss"}
pets := []animal
animal := pet
feeling := mood
pet := class<final><persistable>{Name:string = "", Home:vector3 = vector3{Z := 1.5}}
mood := enum<persistable>{Calm}
