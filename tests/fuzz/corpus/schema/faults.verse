a := class<persistible>:
  A:int = B
b := struct<persistable>:
  var B:b = b{C := (1, "
  D:[a]rotation
B:int = B / 9223372036854775808
var R:weak_map(player b
