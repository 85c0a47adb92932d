// Camera, lights, paints and the two shapes that everything else is built from.
// Freddy's body is the unit sphere at the origin, and he looks along -z.
#include "math.inc"
#include "transforms.inc"

global_settings { assumed_gamma 1 max_trace_level 4 }
background { rgbt <0, 0, 0, 1> }
camera { location <0, 1.3, -14> right x up y angle 14.6 look_at <0, 0.14, 0> }

light_source { <-7, 9, -12> rgb <0.62, 0.59, 0.54> area_light 6*x, 6*y, 4, 4 adaptive 0 circular orient }
light_source { <9, 1, -10> rgb <0.22, 0.22, 0.27> shadowless }
light_source { <-2, -8, -7> rgb <0.20, 0.14, 0.13> shadowless }
light_source { <9, 7, 7> rgb <0.55, 0.50, 0.42> shadowless }

#declare Orange = srgb <1, 0.56, 0.10>;
#declare Green = srgb <0.27, 0.72, 0.27>;
#declare Violet = srgb <0.47, 0.28, 0.90>;
#declare Cream = srgb <1, 0.97, 0.91>;
#declare Ink = srgb <0.20, 0.08, 0.07>;
#declare Red = srgb <0.95, 0.18, 0.27>;
#declare Pink = srgb <1, 0.47, 0.55>;
#declare Gold = srgb <1, 0.80, 0.14>;
#declare Blue = srgb <0.27, 0.72, 1>;
#declare Brown = srgb <0.52, 0.31, 0.16>;
#declare Slate = srgb <0.36, 0.39, 0.50>;
#declare Silver = srgb <0.76, 0.79, 0.86>;

#declare Soft = finish { ambient 0 emission 0.3 diffuse 0.88 specular 0.16 roughness 0.03 }
#macro Paint(Tint) texture { pigment { color Tint } finish { Soft } } #end
#macro Gloss(Tint) texture { pigment { color Tint } finish { Soft specular 0.7 roughness 0.006 } } #end
#macro Glow(Tint) texture { pigment { color Tint } finish { ambient 0 emission 0.8 diffuse 0.3 } } #end

#macro Ball(Centre, Size) sphere { 0, 1 scale Size translate Centre } #end

#macro Rod(From, To, Thick)
  sphere { From, Thick } sphere { To, Thick }
  #if (vlength(To - From) > 1e-4) cylinder { From, To, Thick } #end
#end

// A hose along a quadratic Bezier curve.
#macro Hose(From, Via, To, Thick)
  #local Last = From;
  #for (Step, 1, 10)
    #local T = Step / 10;
    #local Next = (1-T)*(1-T)*From + 2*T*(1-T)*Via + T*T*To;
    Rod(Last, Next, Thick)
    #local Last = Next;
  #end
#end

#macro Slab(Centre, Size) superellipsoid { <0.25, 0.25> scale Size translate Centre } #end

#macro Heart(Tint)
  union {
    #for (Side, -1, 1, 2)
      sphere { <Side*0.42, 0.3, 0>, 0.56 }
      cone { <Side*0.36, 0.13, 0>, 0.53, <0, -0.78, 0>, 0.1 }
    #end
    sphere { -0.76*y, 0.11 } scale <1, 1, 0.55> Gloss(Tint)
  }
#end

#macro Star(Points, Tint)
  union {
    #for (Point, 1, Points)
      union { cone { 0, 0.46, 0.92*y, 0.08 } sphere { 0.92*y, 0.085 } rotate z*360*Point/Points }
    #end
    scale <1, 1, 0.45> Glow(Tint)
  }
#end

#macro Drop(Place, Size, Lean)
  union { sphere { 0, 1 } cone { 0.45*y, 0.893, 2.1*y, 0 } Gloss(Blue) scale Size rotate z*Lean translate Place }
#end

#macro Sign(Words, Place, Size, Tint)
  #local Letters = text { ttf "ComicRelief-Bold.ttf" Words 0.12, 0 }
  object { Letters translate -(min_extent(Letters) + max_extent(Letters)) / 2 scale Size translate Place Glow(Tint) }
#end
