# Each part that an expression can have.
using { /Savelore }

mood := enum<persistable><open>{Calm, Rowdy}
Rate:int = 4 * 25

Bank := module:
    Pick<native>(Mood:mood, Many:[]tuple(int, string), Flag:logic, error:char32):?mood
Half<native>(Number:float):float
Count<native>():int

source := class<final><persistable>:
    A:int = 0
    B:int = 0
    F:float = 0.0
    At:vector3 = vector3{}

sums := class<final><persistable>:
    Of:source = source{}
    @from(-(Of.A - Of.B) * (Rate + 1) - -9223372036854775808 * 0)
    Ints:int = 0
    @from(Of.A * Of.F / 4.0 + -Of.At.Z - 0.5)
    Floats:float = 0.0
    @from(Round[Half(Of.F)] + Floor[-Of.F] * Count())
    Calls:int = 0
    @from(Of.F * -Inf)
    Endless:float = 0.0
    @from(Bank.Pick(mood.Rowdy, array{(1, "a long enough text to need a constant of its own")}, true, 0u00E9))
    Mood:?mood = false
    @from("*/ {Rate} ??/")
    Text:string = ""
    @from(Of)
    Copy:source = source{}
