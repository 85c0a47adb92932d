// Eyes, brows and mouths. Features are drawn in (x, y) and wrapped onto the body.
#macro OnFace(X, Y) <X, Y, -sqrt(max(0.01, 1 - X*X - Y*Y))> #end

#macro Stroke(From, Via, To, Thick)
  #for (Step, 0, 12)
    #local T = Step / 12;
    #local Flat = (1-T)*(1-T)*From + 2*T*(1-T)*Via + T*T*To;
    #local Next = OnFace(Flat.x, Flat.y);
    #if (Step) Rod(Last, Next, Thick) #end
    #local Last = Next;
  #end
#end

#macro AtEye(Side) translate -0.93*z rotate <9, -Side*21.5, 0> #end

// Lid is how far the upper lid has come down (0-1); a positive Slant is cross, a negative one sad.
#macro Eyeball(Side, Size, Pupil, Lid, Slant)
  union {
    sphere { 0, 1 texture { pigment { rgb 1 } finish { Soft emission 0.55 diffuse 0.6 } } }
    #if (Pupil)
      union {
        sphere {
          0, 1 scale <Pupil, Pupil*0.94, 0.36> translate -(1.02 - Pupil*0.46)*z
          texture {
            pigment { gradient y color_map { [0.15 srgb <0.55, 0.24, 0.08>] [0.42 srgb <0.12, 0.05, 0.06>] } scale 2 translate -y }
            finish { Soft specular 0.05 }
          }
        }
        union {
          Ball(<-0.33*Pupil, 0.36*Pupil, -1.28 + Pupil*0.42>, <0.3, 0.27, 0.14>*Pupil)
          Ball(<0.38*Pupil, -0.3*Pupil, -1.29 + Pupil*0.42>, <0.13, 0.12, 0.1>*Pupil)
          pigment { rgb 1 } finish { emission 1 }
        }
        rotate <Gaze.y*22, -Gaze.x*24 + Side*11, 0> no_shadow
      }
    #end
    #if (Lid)
      #local Edge = 1.15 - 2*Lid;
      union {
        intersection { sphere { 0, 1 } plane { -y, -Edge/1.15 } Paint(Skin*<1, 0.88, 0.9>) }
        torus { sqrt(1 - pow(Edge/1.15, 2)), 0.06 translate y*Edge/1.15 Paint(Ink) }
        scale <1.06, 1.06, 1.26> rotate z*Side*Slant no_shadow
      }
    #end
    scale <0.265, 0.305, 0.15>*Size AtEye(Side)
  }
#end

#macro EyeLine(Side, Ends, Middle)
  union { Stroke(<Side*0.18, Ends, 0>, <Side*0.37, Middle, 0>, <Side*0.56, Ends, 0>, 0.042) Paint(Ink) }
#end

#macro EyeOpen(Side) Eyeball(Side, 1, 0.7, 0, 0) #end
#macro EyeWide(Side) Eyeball(Side, 1.15, 0.36, 0, 0) #end
#macro EyePuppy(Side) Eyeball(Side, 1.14, 0.82, 0, 0) #end
#macro EyeHalf(Side) Eyeball(Side, 1, 0.64, 0.47, 0) #end
#macro EyeHeavy(Side) Eyeball(Side, 1, 0.64, 0.62, -8) #end
#macro EyeCross(Side) Eyeball(Side, 1, 0.58, 0.36, 24) #end
#macro EyeSad(Side) Eyeball(Side, 1.04, 0.76, 0.24, -24) #end
#macro EyeHappy(Side) EyeLine(Side, 0.1, 0.42) #end
#macro EyeShut(Side) EyeLine(Side, 0.14, -0.08) #end
#macro EyeSqueezed(Side)
  union {
    Stroke(<Side*0.54, 0.3, 0>, <Side*0.36, 0.24, 0>, <Side*0.2, 0.14, 0>, 0.042)
    Stroke(<Side*0.56, 0.04, 0>, <Side*0.38, 0.12, 0>, <Side*0.2, 0.14, 0>, 0.042)
    Paint(Ink)
  }
#end
#macro EyeOut(Side)
  union { Rod(<-0.14, -0.14, -0.07>, <0.14, 0.14, -0.07>, 0.045) Rod(<-0.14, 0.14, -0.07>, <0.14, -0.14, -0.07>, 0.045) Paint(Ink) AtEye(Side) }
#end
#macro EyeHeart(Side) object { Heart(Red) scale 0.32 translate -0.1*z AtEye(Side) } #end
#macro EyeStar(Side)
  union { object { Star(5, Violet) scale 0.38 } object { Star(5, Cream) scale 0.2 translate -0.06*z } translate -0.1*z AtEye(Side) }
#end
#macro EyeSpiral(Side)
  Eyeball(Side, 1.05, 0, 0, 0)
  union {
    #for (Step, 0, 40)
      #local Next = vrotate(<Step*0.0052, 0, -0.165 + pow(Step/40, 2)*0.06>, z*Side*Step*20);
      #if (Step) Rod(Last, Next, 0.024) #end
      #local Last = Next;
    #end
    Paint(Ink) AtEye(Side) no_shadow
  }
#end

#macro Brow(Side, Lift, Slant)
  #local Y = 0.56 + Lift*0.07;
  union {
    Stroke(<Side*0.2, Y - Slant*0.07, 0>, <Side*0.35, Y + 0.06 - abs(Slant)*0.05, 0>, <Side*0.49, Y - 0.04 + Slant*0.05, 0>, 0.04)
    Paint(Brown*0.45)
  }
#end

// A point on the lips; Turn runs from 0 to 360 degrees, the upper lip first.
#macro Lip(Turn)
  #local Across = cosd(Turn);
  #local Opening = sind(Turn) * Gape * ((sind(Turn) > 0) ? Round : 1 - Round);
  <Across*Width + Smirk*0.6, Level + Smile*(Across*Across - 0.5) + Smirk*Across + Opening + Wobble*sin(Across*9), 0>
#end

#macro MouthShape()
  prism {
    linear_spline 0, 2, 37
    #for (Step, 0, 36) #local Flat = Lip(mod(Step, 36)*10); <Flat.x, Flat.y> #end
    rotate -90*x
  }
#end

#macro Lips()
  union {
    #for (Step, 0, (Gape > 0 ? 36 : 18))
      #local Flat = Lip(Step*10);
      #local Next = OnFace(Flat.x, Flat.y);
      #if (Step) Rod(Last, Next, (Gape > 0 ? 0.02 : 0.034)) #end
      #local Last = Next;
    #end
    Paint(Ink) no_shadow
  }
#end

// Teeth: 0 none, 1 the two front ones, 2 all, clenched.
#macro InsideMouth()
  #local Top = Lip(90);
  #local Bottom = Lip(270);
  #if (Teeth = 2)
    intersection {
      sphere { 0, 0.985 } MouthShape()
      texture { pigment { gradient x color_map { [0.1 Slate] [0.1 Cream] } scale 0.15 } finish { Soft emission 0.6 } }
    }
  #else
    intersection {
      sphere { 0, 0.965 } MouthShape()
      cylinder { 0, -2*z, 1 scale <Width*0.66, Gape*0.42, 1> translate Bottom } Paint(Pink)
    }
  #end
  #if (Teeth = 1)
    #for (Side, -1, 1, 2)
      intersection { sphere { 0, 0.985 } MouthShape() Slab((Top + <Side*0.062, 0, -1>), <0.058, 0.095, 0.6>) Glow(Cream) }
    #end
  #end
#end
