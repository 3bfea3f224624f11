; Seeds for the fuzzer
comment { none }
Twig { ; a comment
  Angle 12
  Axiom C3 X
  X=F[+@IQ2X]<1
  x=!\30D|/7.5M>1G
}
Bare
{ angle=4
  axiom=f }
