// Freddy: a tangerine with a leaf, a bow tie and two front teeth. A pose declares what this reads.
#macro Peel()
  #local Blushing = function { max(0, 1 - sqrt(pow((abs(x) - 0.63) / 0.25, 2) + pow((y + 0.2) / 0.19, 2))) }
  texture {
    pigment {
      function { min(0.999, Blushing(x, y, z) * Blush) }
      pigment_map {
        [0 gradient y color_map { [0 Skin*<1.1, 0.85, 0.8>] [0.55 Skin*<1.12, 1.18, 1.2>] [1 Skin*<1.12, 1.45, 2>] } scale 2.1 translate -1.05*y]
        [0.75 color srgb <1, 0.33, 0.33>]
      }
    }
    normal { bumps 0.09 scale 0.028 } finish { Soft specular 0.25 }
  }
#end

#macro Leaf(Size, Lean)
  union {
    intersection { sphere { -0.36*z, 0.62 } sphere { 0.36*z, 0.62 } rotate 90*y scale <1, 1, 0.16> Paint(Green) }
    union { Hose(<0, -0.5, -0.02>, <0, 0, -0.14>, <0, 0.36, -0.05>, 0.016) Paint(Green*1.7) }
    translate 0.5*y scale Size rotate <-12, 0, Lean> translate <0.03, 1.1, -0.1>
  }
#end

// A glove whose fingers point along +y, with the thumb towards the body.
#macro Glove(Side, Fingers, Thumb)
  blob {
    threshold 0.5
    sphere { 0, 0.27, 1.4 scale <1, 0.95, 0.8> }
    #for (Finger, -1, 1)
      #local Long = (Fingers = 3 | (Fingers = 1 & Finger = -1));
      cylinder { <Finger*0.08, 0.09, 0>, <Finger*(Long & Fingers = 3 ? 0.15 : 0.1), (Long ? 0.29 : 0.11), (Long ? 0 : -0.09)>, 0.088, 2.4 }
    #end
    cylinder { <-0.08, -0.02, -0.03>, (Thumb ? <-0.28, 0.05, -0.03> : <-0.1, -0.01, -0.12>), 0.09, 2.4 }
    Paint(Cream*1.08) scale <Side, 1, 1>*0.92
  }
#end
#macro HandOpen(Side) Glove(Side, 3, 1) #end
#macro HandFist(Side) Glove(Side, 0, 0) #end
#macro HandPoint(Side) Glove(Side, 1, 0) #end
#macro HandThumb(Side) Glove(Side, 0, 1) #end

// Place is given for the arm on the viewer's right, and mirrored for the other.
#macro Arm(Side, Place, Angle, Hand)
  #local Mirror = <Side, 1, 1>;
  #local Shoulder = <0.92, -0.32, -0.12>;
  #local Wrist = Place - vrotate(0.14*y, -z*Angle);
  #local Elbow = <max(1.22, Wrist.x*0.95), min(-0.36, Wrist.y*0.5 - 0.3) + max(0, Wrist.y)*0.5, Wrist.z*0.8>;
  union { Hose(Shoulder*Mirror, Elbow*Mirror, Wrist*Mirror, 0.072) Paint(Green) }
  object { Hand rotate -z*Side*Angle translate Place*Mirror }
#end

#macro Leg(Side, Kick)
  union {
    union { Rod(<0, 0, 0>, <0, -0.42, 0>, 0.08) Paint(Green) }
    union {
      object { Ball(<0, -0.5, -0.12>, <0.22, 0.17, 0.33>) Gloss(Trim) }
      object { Ball(<0, -0.59, -0.12>, <0.24, 0.08, 0.36>) Paint(Cream) }
      rotate -y*Side*32
    }
    rotate <Kick*0.5, 0, Side*Kick> translate <Side*0.36, -0.74, 0>
  }
#end

#macro BowTie()
  union {
    sphere { -0.03*z, 0.085 }
    #for (Side, -1, 1, 2)
      union { cone { 0, 0.04, Side*0.24*x, 0.15 } Ball(Side*0.24*x, <0.08, 0.15, 0.15>) scale <1, 1, 0.55> }
    #end
    Gloss(Trim) translate <0, -0.79, -0.74>
  }
#end

#macro Body()
  #if (Gape > 0)
    difference { sphere { 0, 1 Peel() } difference { MouthShape() sphere { 0, 0.94 } Paint(Red*0.13) } }
    InsideMouth()
  #else
    sphere { 0, 1 Peel() }
  #end
  Lips()
  object { Ball(OnFace(0, -0.06), <0.085, 0.062, 0.07>) Gloss(Skin*<1, 0.6, 0.6>) }
  #if (Leafy)
    union { Hose(<0, 0.95, -0.1>, <0, 1.1, -0.1>, <-0.06, 1.2, -0.1>, 0.055) Paint(Brown) }
    Leaf(0.72, -58 - Droop) Leaf(0.42, 62 + Droop*0.8)
  #end
#end
