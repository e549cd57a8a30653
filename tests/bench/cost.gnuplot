set terminal svg size 720,400 font "sans,13" background "white"
set xlabel "Rooms of six"
set ylabel "CPU per player per tick, µs"
set logscale y 2
set xrange [0:*]
set offsets 0, 20, 0, 0
set grid lc "#cccccc"
plot curves index "peer" with yerrorlines lw 2 pt 5 lc "#d55e00" title "Colyseus", \
     curves index "floor" with yerrorlines lw 2 pt 9 lc "#777777" title "Floor", \
     curves index "shard" with yerrorlines lw 2 pt 7 lc "#0072b2" title "Hulldown"
