user := struct<persistable>{Pet:pet}
Code():void = {}
<# no end <# #> # error: this comment is not closed
pet := class<final><persistable>{}
