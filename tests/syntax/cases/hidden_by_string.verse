Text:string = "one { # error: this string is not closed
var Saves:weak_map(player, int) = map{}
