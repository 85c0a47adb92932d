// Things: each stands upright around the origin and is about two units tall.
#macro Bulb() union { sphere { 0.25*y, 0.7 Glow(Gold) } cylinder { -0.85*y, -0.3*y, 0.33 Gloss(Silver) } } #end
#macro Mug()
  union {
    cylinder { -0.7*y, 0.6*y, 0.65 } torus { 0.35, 0.11 rotate 90*x translate 0.72*x } cylinder { 0.6*y, 0.61*y, 0.55 Paint(Brown*0.4) }
    union { Hose(<0, 0.85, 0>, <0.4, 1.2, 0>, <0, 1.55, 0>, 0.07) Paint(Silver) } Gloss(Blue) rotate -14*x
  }
#end
#macro Trophy()
  union {
    intersection { Ball(0.8*y, <0.65, 1, 0.65>) plane { y, 0.8 } } cone { -0.8*y, 0.4, -0.1*y, 0.08 }
    #for (Side, -1, 1, 2) torus { 0.28, 0.07 rotate 90*x translate <Side*0.66, 0.4, 0> } #end Gloss(Gold)
  }
#end
#macro Lens() union { torus { 0.6, 0.1 rotate 90*x Gloss(Slate) } Rod(-0.7*y, -1.5*y, 0.12) Paint(Brown) } #end
#macro Card(Words) union { object { Slab(0*x, <0.85, 0.7, 0.05>) Paint(Cream) } Sign(Words, -0.1*z, 1.2, Violet) Rod(-0.7*y, -1.7*y, 0.07) Paint(Brown) } #end
#macro Book()
  union { #for (Side, -1, 1, 2) union { Slab(Side*0.5*x, <0.52, 0.62, 0.05>) box { <0, -0.5, 0.05>, <Side*0.94, 0.68, 0.14> Paint(Cream) } rotate -y*Side*22 } #end Paint(Blue*0.6) }
#end
#macro CrystalBall() union { sphere { 0.1*y, 0.8 Gloss(Blue) } Put(Star(4, Cream), <0, 0.15, -0.85>, 0.4, 0) cone { -0.95*y, 0.7, -0.5*y, 0.45 Gloss(Gold) } } #end
#macro Popcorn()
  union {
    cone { -0.9*y, 0.5, 0.4*y, 0.72 pigment { radial frequency 9 color_map { [0.5 Red] [0.5 Cream] } } finish { Soft } }
    #for (N, 0, 13) sphere { <0.55 - N*0.035, 0.48 + N*0.03, 0>, 0.21 rotate y*N*137 } #end Paint((Cream + Gold)/2)
  }
#end
#macro Microphone() union { sphere { 0.6*y, 0.42 Gloss(Silver) } cone { -0.9*y, 0.14, 0.4*y, 0.22 Gloss(Slate*0.5) } } #end
#macro Envelope() union { Slab(0*x, <1, 0.68, 0.05>) union { Rod(<-0.9, 0.58, -0.06>, -0.06*z, 0.03) Rod(<0.9, 0.58, -0.06>, -0.06*z, 0.03) Paint(Slate) } Put(Heart(Red), -0.12*z, 0.28, 0) Paint(Cream) } #end
#macro Gift() union { Slab(0*x, <0.8, 0.7, 0.8>) union { Slab(0*x, <0.15, 0.73, 0.83>) Ball(<-0.28, 0.85, 0>, <0.3, 0.2, 0.2>) Ball(<0.28, 0.85, 0>, <0.3, 0.2, 0.2>) Gloss(Gold) } Paint(Blue) rotate <-8, 15, 0> } #end
#macro Clock()
  union {
    Ball(0*x, <0.85, 0.85, 0.3>) cylinder { 0, -0.32*z, 0.66 Glow(Cream) } Ball(<-0.55, 0.8, 0>, 0.27) Ball(<0.55, 0.8, 0>, 0.27)
    union { Rod(-0.35*z, <0, 0.5, -0.35>, 0.05) Rod(-0.35*z, <0.34, 0, -0.35>, 0.05) Paint(Ink) } Gloss(Red)
  }
#end
#macro Target() cylinder { 0, 0.1*z, 1 pigment { wood color_map { [0.5 Red] [0.5 Cream] } ramp_wave scale 0.4 } finish { Soft } } #end
#macro Stop() union { cylinder { 0, 0.1*z, 0.9 Paint(Red) } object { Slab(0*x, <0.62, 0.16, 0.06>) Glow(Cream) } Rod(-0.9*y, -1.9*y, 0.07) Paint(Brown) } #end
#macro Map() union { #for (N, -1, 1) box { <-0.36, -0.65, 0>, <0.36, 0.65, 0.02> rotate y*(N = 0 ? 25 : -25) translate N*0.64*x } #end Sign("x", <0.55, 0.15, -0.3>, 0.8, Red) union { Hose(<-0.8, -0.4, -0.25>, <-0.3, 0.7, -0.25>, <0.25, -0.1, -0.25>, 0.04) Paint(Green) } Paint(Cream) } #end
#macro Phone() union { Slab(0*x, <0.5, 0.9, 0.08>) sphere { <-0.25, 0.62, -0.06>, 0.11 Gloss(Ink) } Gloss(Slate) } #end
#macro Frame() union { Slab(0*x, <1, 0.8, 0.06>) box { <-0.8, -0.6, -0.08>, <0.8, 0.6, 0> Glow(Blue) } Ball(<0.35, 0.25, -0.08>, <0.2, 0.2, 0.03>) Paint(Gold) } #end
#macro Cat(Lid)
  union {
    Ball(-0.5*y, <0.72, 0.75, 0.6>) Ball(<0, 0.5, -0.2>, <0.74, 0.58, 0.55>) Hose(<0.5, -1.1, 0>, <1.4, -1.1, 0>, <1.1, 0, 0>, 0.12)
    object { Ball(<0, -0.5, -0.25>, <0.42, 0.55, 0.42>) Paint(Cream) } object { Ball(<0, 0.39, -0.77>, <0.07, 0.05, 0.05>) Paint(Pink) }
    #for (Side, -1, 1, 2)
      cone { <Side*0.42, 0.8, -0.2>, 0.28, <Side*0.62, 1.35, -0.2>, 0.02 }
      cone { <Side*0.43, 0.86, -0.35>, 0.16, <Side*0.59, 1.26, -0.26>, 0.01 Paint(Pink) }
      union {
        Ball(<Side*0.28, -1.15, -0.5>, <0.2, 0.13, 0.22>) Ball(<Side*0.11, 0.28, -0.68>, <0.15, 0.11, 0.1>)
        #for (N, 0, 1) Rod(<Side*0.25, 0.28, -0.72>, <Side*0.9, 0.18 + N*0.18, -0.7>, 0.012) #end Paint(Cream)
      }
      union {
        sphere { 0, 1 Glow(Gold) } object { Ball(-0.7*z, <0.75 - Lid, 0.8, 0.4>) Gloss(Ink) }
        #if (Lid) intersection { sphere { 0, 1 } plane { -y, -0.1 } scale <1.1, 1.1, 1.3> } #end
        scale <0.18, 0.18, 0.1> translate <Side*0.3, 0.56, -0.68>
      }
    #end
    Paint(Slate*1.2)
  }
#end
#macro Drink(Tint, Top)
  union {
    cone { -y, 0.45, 0.5*y, 0.58 Gloss(Tint) } cone { 0.5*y, 0.58, 0.85*y, 0.61 Gloss(Top) } cylinder { -1.12*y, -y, 0.46 Gloss(Silver) }
    union { Rod(<0.15, 0.8, 0>, <0.3, 1.35, 0>, 0.05) Rod(<0.3, 1.35, 0>, <0.7, 1.45, 0>, 0.05) Paint(Red) } rotate -6*x
  }
#end
#macro Juice() Drink(Orange, Cream) object { BowTie() translate <0, 0.5, 0.15> } #end
#macro Jar(Tint)
  union {
    superellipsoid { <1, 0.35> rotate 90*x scale <0.92, 1, 0.92> translate -0.1*y Gloss(Tint) }
    cylinder { 0.85*y, 1.15*y, 0.8 pigment { checker Red Cream scale 0.2 } finish { Soft } }
  }
#end
#macro Printer()
  union {
    Slab(-0.5*y, <1.2, 0.55, 0.7>) box { <-0.65, 0, 0.3>, <0.65, 0.85, 0.33> Paint(Cream) } object { Slab(<0, -0.7, -0.68>, <0.8, 0.08, 0.06>) Paint(Ink) }
    sphere { <0.85, -0.25, -0.68>, 0.11 Glow(Red) } Gloss(Silver) rotate <-8, 18, 0>
  }
#end
#macro Laptop(Tint)
  union { Slab(<0, -0.9, -0.3>, <1.1, 0.06, 0.7>) Slab(<0, -0.1, 0.4>, <1.1, 0.8, 0.05>) box { <-0.95, -0.72, 0.33>, <0.95, 0.55, 0.4> Glow(Tint) }
    box { <-0.9, -0.9, -0.6>, <0.9, -0.82, 0.2> Paint(Slate) } Gloss(Silver) rotate 25*y rotate -10*x }
#end
#macro DeadFern()
  cone { -1.2*y, 0.42, -0.4*y, 0.58 Paint(Red*0.6 + Brown*0.4) } torus { 0.56, 0.09 translate -0.4*y Paint(Red*0.6 + Brown*0.4) }
  #for (N, 0, 4)
    union {
      Hose(-0.4*y, <0.35, 1.5 - N*0.2, 0>, <0.85, -0.2, 0>, 0.03)
      #for (K, 0, 3) Ball(<0.85 - K*0.07, -0.25 + K*0.15, 0>, <0.13, 0.05, 0.13>) #end Paint(Brown + Gold*0.15) rotate y*N*77
    }
  #end
#end
#macro Dumbbell() union { Rod(-x, x, 0.1) #for (Side, -1, 1, 2) cylinder { Side*0.55*x, Side*0.95*x, 0.55 Gloss(Slate) } #end Gloss(Silver) rotate 22*y } #end
#macro Suitcase()
  union { Slab(-0.2*y, <1.1, 0.85, 0.35>) torus { 0.3, 0.07 rotate 90*x translate 0.68*y Paint(Brown) }
    #for (Side, -1, 1, 2) object { Slab(<Side*0.6, -0.2, 0>, <0.09, 0.88, 0.38>) Paint(Brown) } #end Paint(Blue*0.7) rotate 15*y }
#end
#macro Tub() union { object { Slab(-0.3*y, <0.9, 0.45, 0.6>) Gloss(Cream) } Slab(0.15*y, <1, 0.1, 0.7>) Gloss(Blue) rotate <-14, 15, 0> } object { Halo() translate -0.7*y } #end
#macro Papers()
  #for (N, 0, 13) box { <-0.65, 0, -0.5>, <0.65, 0.16, 0.5> rotate y*sin(N*5)*22 translate <sin(N*0.7)*0.13, -1.35 + N*0.2, 0> Paint((mod(N, 4) = 1 ? Blue : Cream)) } #end
#end
#macro Carrot() union { cone { -1.2*y, 0.03, 0.5*y, 0.33 } sphere { 0.5*y, 0.33 } #for (N, -1, 1) object { Ball(0.45*y, <0.11, 0.45, 0.1>) rotate z*N*28 translate 0.7*y Paint(Green) } #end Paint(Orange*<1, 0.7, 1>) rotate -14*z } #end
#macro Door() union { Slab(0.1*y, <0.8, 1.5, 0.06>) #for (N, 0, 1) Slab(<0, 0.8 - N*1.4, -0.04>, <0.52, 0.5, 0.06>) #end sphere { <-0.62, 0.1, -0.16>, 0.1 Gloss(Gold) } Paint(Brown*1.4) } #end
