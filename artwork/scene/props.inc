// What Freddy wears and holds, and the marks that show a mood.
#macro Put(Thing, Place, Size, Lean) object { Thing scale Size rotate z*Lean translate Place } #end

#macro Tears() #for (Side, -1, 1, 2) Drop(<Side*0.86, 0.12, -0.75>, 0.1, Side*70) Drop(<Side*1.24, 0.2, -0.5>, 0.085, Side*95) #end #end
#macro Weeping()
  #for (Side, -1, 1, 2)
    union { Stroke(<Side*0.5, 0.04, 0>, <Side*0.62, -0.2, 0>, <Side*0.58, -0.62, 0>, 0.075) Gloss(Blue) }
    Drop(<Side*0.72, -1.0, -0.6>, 0.09, 0)
  #end
#end
#macro Sweat() Drop(<0.76, 0.5, -0.66>, 0.12, 8) #end
#macro Sparkles()
  Put(Star(4, Gold), <-1.2, 1.15, 0>, 0.24, 0) Put(Star(4, Gold), <1.3, 0.95, 0>, 0.17, 0) Put(Star(4, Gold), <-0.78, 1.5, 0>, 0.12, 0)
#end
#macro Hearts() Put(Heart(Red), <-1.15, 1.1, 0>, 0.25, 20) Put(Heart(Pink), <1.28, 0.8, 0>, 0.19, -20) #end
#macro Stars() #for (N, 0, 3) Put(Star(5, Gold), <-1.05 + N*0.7, 1.1 - 0.17*sind(N*60), -0.7>, 0.19, N*20) #end #end
#macro Mark(Words) Sign(Words, <-1.15, 1.1, 0>, 1, Violet*1.5) #end
#macro Snores() Sign("Z", <-1.2, 1.25, 0>, 0.7, Blue) Sign("z", <-1.15, 0.7, -0.5>, 0.55, Blue) #end
#macro Notes()
  #for (N, 0, 1)
    union {
      Ball(<-0.09, 0, 0>, <0.12, 0.09, 0.08>) Rod(<0, 0, 0>, <0, 0.36, 0>, 0.03) Rod(<0, 0.36, 0>, <0.14, 0.28, 0>, 0.04)
      Glow(Violet*1.5) translate <-1.2 + N*2.5, 1 - N*0.25, 0>
    }
  #end
#end
#macro Confetti()
  #local Chance = seed(4);
  #local Tints = array[4] { Pink, Blue, Gold, Green }
  #for (N, 0, 15)
    box { -<0.06, 0.035, 0.01>, <0.06, 0.035, 0.01> Glow(Tints[mod(N, 4)]) rotate z*rand(Chance)*180 translate vrotate(x*(1.3 + rand(Chance)*0.25), z*(N*11 + 8)) }
  #end
#end
#macro Cloud(Place, Size, Tint)
  union { sphere { 0, 0.3 } sphere { <-0.32, -0.07, 0>, 0.21 } sphere { <0.33, -0.06, 0>, 0.22 } Paint(Tint) scale Size translate Place }
#end
#macro Rain() Cloud(<-0.8, 1.42, 0>, 1, Slate*1.6) #for (N, 0, 2) Drop(<-1.2 + N*0.27, 0.8 + N*0.08, -0.4>, 0.055, 0) #end #end
#macro Steam() Cloud(<-1.15, 0.95, 0>, 0.65, Silver) Cloud(<1.2, 0.85, 0>, 0.55, Silver) #end
#macro Tongue() object { Ball(<0.08, -0.45, -0.93>, <0.14, 0.19, 0.07>) Gloss(Pink) } #end

#macro Shades()
  union {
    Slab(<-0.35, 0.18, -1.02>, <0.3, 0.21, 0.05>) Slab(<0.35, 0.18, -1.02>, <0.3, 0.21, 0.05>)
    Rod(<-0.78, 0.32, -0.98>, <0.78, 0.32, -0.98>, 0.04) Gloss(Ink*0.5)
  }
  union { Rod(<-0.5, 0.12, -1.08>, <-0.38, 0.28, -1.08>, 0.02) Rod(<0.2, 0.12, -1.08>, <0.32, 0.28, -1.08>, 0.02) Glow(Cream) }
#end
#macro Rim(Side, Tint) torus { 0.31, 0.032 rotate 90*x translate <Side*0.36, 0.15, -1.08> Gloss(Tint) no_shadow } #end
#macro Glasses() Rim(-1, Ink) Rim(1, Ink) #end
#macro Monocle() Rim(1, Gold) union { Hose(<0.66, 0.1, -1.08>, <0.9, -0.6, -1>, <0.5, -0.7, -0.6>, 0.016) Paint(Gold) } #end
#macro Moustache()
  #for (Side, -1, 1, 2) union { Hose(<Side*0.07, -0.16, -1>, <Side*0.3, -0.3, -1>, <Side*0.43, -0.14, -0.95>, 0.06) Paint(Ink) } #end
#end
#macro OnHead() rotate <-6, 0, 14> #end
#macro PartyHat()
  union {
    cone { 0.88*y, 0.38, 1.56*y, 0.02 pigment { gradient y color_map { [0.5 Violet] [0.5 Gold] } scale 0.24 rotate 20*z } finish { Soft } }
    sphere { 1.57*y, 0.09 Paint(Pink) } rotate <-6, 0, 24>
  }
#end
#macro TopHat()
  union { cylinder { 0.88*y, 0.94*y, 0.66 } cone { 0.9*y, 0.4, 1.52*y, 0.45 } cylinder { 0.94*y, 1.1*y, 0.425 Paint(Red) } Paint(Slate*0.6) OnHead() }
#end
#macro Crown()
  union {
    cylinder { 0.84*y, 1.1*y, 0.48 } sphere { <0, 1, -0.47>, 0.08 Gloss(Red) }
    #for (N, 0, 6) union { cone { <0, 1.1, -0.34>, 0.16, <0, 1.42, -0.5>, 0.02 } sphere { <0, 1.43, -0.5>, 0.06 } rotate y*N*360/7 } #end
    Gloss(Gold) OnHead()
  }
#end
#macro Nightcap()
  union {
    torus { 0.6, 0.11 translate 0.8*y Paint(Cream) } sphere { <1.02, 1.02, -0.1>, 0.15 Paint(Cream) }
    #for (N, 0, 24) #local T = N/24; sphere { <T*T*0.95, 0.72 + T*2.1 - T*T*1.72, 0>, 0.56 - T*0.5 } #end
    Paint(Blue*0.7) rotate <-4, 0, -12>
  }
#end
#macro Mortarboard()
  union {
    cylinder { 0.8*y, 1.15*y, 0.48 } box { <-0.58, 1.15, -0.58>, <0.58, 1.2, 0.58> rotate 40*y }
    union { Rod(<0.7, 1.2, -0.2>, <0.76, 0.85, -0.25>, 0.04) Paint(Gold) } Paint(Slate*0.7) rotate <-12, 0, 10>
  }
#end
#macro ChefHat()
  union { cylinder { 0.8*y, 1.25*y, 0.44 } #for (N, 0, 5) sphere { <0.3, 1.34, 0>, 0.27 rotate y*N*60 } #end Paint(Cream) OnHead() }
#end
#macro Helmet() union { Ball(0.8*y, <0.66, 0.55, 0.66>) Ball(<0, 0.76, -0.12>, <0.84, 0.07, 0.9>) Gloss(Gold) rotate <4, 0, 8> } #end
#macro Halo() torus { 0.5, 0.055 rotate -18*x translate 1.55*y Glow(Gold) } #end
#macro Horns() #for (Side, -1, 1, 2) cone { <Side*0.52, 0.72, -0.3>, 0.18, <Side*0.82, 1.3, -0.3>, 0.01 Gloss(Red) } #end #end
#macro Headband() torus { 0.7, 0.085 translate 0.72*y rotate 4*x Paint(Red) } #end
#macro Headphones()
  union { intersection { torus { 1.05, 0.07 rotate 90*x } plane { -y, 0 } } Ball(<-1, 0.15, -0.1>, <0.2, 0.36, 0.34>) Ball(<1, 0.15, -0.1>, <0.2, 0.36, 0.34>) Gloss(Violet) }
#end
#macro Pondering() Cloud(<-1.05, 1.3, 0>, 0.95, Cream) Cloud(<-1.12, 0.8, 0>, 0.25, Cream) #end
#macro Hair(Tint)
  union { #for (N, -3, 3) sphere { <0, 0.9, -0.25>, 0.27 rotate z*N*21 } #end sphere { 1.25*y, 0.3 } Paint(Tint) }
#end
#macro HeadMirror() torus { 0.66, 0.05 translate 0.76*y Paint(Slate) } object { Ball(<0, 0.85, -0.7>, <0.2, 0.2, 0.05>) Gloss(Cream) } #end
