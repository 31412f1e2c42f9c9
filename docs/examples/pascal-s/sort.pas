{ Reads a count and that many integers, and sorts them with a recursive quicksort. }
program Sort(input, output);

const
  Limit = 100;

type
  List = array [1..Limit] of integer;

var
  numbers: List;
  count, i: integer;

procedure Quicksort(var a: List; n: integer);
var
  swaps: integer;

  procedure Swap(var x, y: integer);
  var
    old: integer;
  begin
    old := x; x := y; y := old;
    swaps := swaps + 1
  end;

  procedure SortRange(low, high: integer);
  var
    middle: integer;

    { This uses a, which is two levels out, and low and high, which are one level out. }
    function Partition: integer;
    var
      i, last: integer;
    begin
      last := low;
      for i := low + 1 to high do
        if a[i] < a[low] then
        begin
          last := last + 1;
          Swap(a[last], a[i])
        end;
      Swap(a[low], a[last]);
      Partition := last
    end;

  begin
    if low < high then
    begin
      middle := Partition;
      SortRange(low, middle - 1);
      SortRange(middle + 1, high)
    end
  end;

begin
  swaps := 0;
  SortRange(1, n);
  writeln('swaps: ', swaps)
end;

function Sorted(var a: List; n: integer): boolean;
begin
  while (n > 1) and (a[n - 1] <= a[n]) do
    n := n - 1;
  Sorted := n <= 1
end;

begin
  read(count);
  for i := 1 to count do
    read(numbers[i]);
  writeln('sorted: ', Sorted(numbers, count));
  Quicksort(numbers, count);
  for i := 1 to count do
    write(' ', numbers[i]);
  writeln;
  writeln('sorted: ', Sorted(numbers, count))
end.
