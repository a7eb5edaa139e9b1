# declares: text
Count:int = 3
Who:string = "Ann"
text := struct<persistable>:
    Letter:char = 'k' # is: char = 'k'
    Byte:char8 = 0oFF # is: char = 0oFF
    Quote:char = '"' # is: char = '"'
    Escaped:char = '\'' # is: char = 0o27
    Wide:char32 = 'é' # is: char32 = 0u00E9
    Numbered:char32 = 0u1F600 # is: char32 = 0u1F600
    Escapes:string = "\t\n\r\"\'\\\{\}\<\>\&\#\~" # is: string = "\t\n\r\"'\\\{\}<>&#~"
    Bytes:string = "{0o00}{0oFF}" # is: string = "{0o00}{0oFF}"
    Filled:string = "{Who} has {Count + 1}{'!'}{0u00E9}{}" # is: string = "Ann has 4!é"
    Nested:string = "a{"b{"c"}" <# note #>}d" # is: string = "abcd"
    Lines:string = "a{ # is: string = "ab"
    }b"
    Chars:[]char = array{'h', 'i'} # is: string = "hi"
    FromTuple:string = ('h', 'i') # is: string = "hi"
    Names:[][]char = array{"a"} # is: []string = array{"a"}
