* Reads n and prints n!, written by hand.
0:  IN   0,0,0     n
1:  LDC  1,1(0)    the product
2:  JLE  0,3(7)    skip the loop unless n > 0
3:  MUL  1,1,0
4:  LDA  0,-1(0)   count down
5:  JGT  0,-3(7)   back to 3
6:  OUT  1,0,0
7:  HALT 0,0,0
