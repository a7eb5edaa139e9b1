# declares: kept spaced
# ghost := class<final><persistable>{}
<# outer <# inner := enum<persistable>{A} #> still a comment := struct<persistable>{} #>
<#> draft := class<final><persistable>:
    It's not Verse ( " {

        deeper
kept := class<final><persistable>:
    A:int = 1 # is: int = 1
    <#> B:int = 2
        C:int = 3
    D:string = "a<# gone #>b # c" # is: string = "ab # c"
# at the margin, between fields
    E:int = <# two
    lines #> 5
<# a #>spaced<# b #>:=<# c #>enum<# d #><<# e #>persistable<# f #>><# g #>{<# h #>A<# i #>} # is: enum spaced A
