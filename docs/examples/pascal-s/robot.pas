{ Moves a robot by commands such as "e2 n1 ." and draws where it has been. }
program Robot(input, output);

const
  Edge = 2;
  Title = 'The robot''s path:';

type
  Point = record
    x, y: integer
  end;
  Machine = record
    place: Point;
    steps: integer;
    blocked: boolean;
    map: array [-Edge..Edge, -Edge..Edge] of char
  end;

var
  robot: Machine;
  moves: array ['a'..'z'] of Point;
  command: char;
  distance, x, y: integer;

{ p is a copy, so the caller's record does not change. }
function Plus(p, q: Point): Point;
begin
  p.x := p.x + q.x;
  p.y := p.y + q.y;
  Plus := p
end;

procedure Step(var m: Machine; move: Point; mark: char);
var
  next: Point;
begin
  next := Plus(m.place, move);
  if (abs(next.x) > Edge) or (abs(next.y) > Edge) then
    m.blocked := true
  else
  begin
    m.map[m.place.y, m.place.x] := mark;
    m.place := next;
    m.steps := m.steps + 1
  end
end;

begin
  { Global variables start as zero. }
  moves['e'].x := 1;
  moves['w'].x := -1;
  moves['n'].y := 1;
  moves['s'].y := -1;
  for y := -Edge to Edge do
    for x := -Edge to Edge do
      robot.map[y, x] := '.';

  repeat
    read(command);
    case command of
      'e', 'w', 'n', 's':
        begin
          read(distance);
          for x := 1 to distance do
            Step(robot, moves[command], chr(ord(command) - ord('a') + ord('A')))
        end;
      '.': robot.map[robot.place.y, robot.place.x] := '*';
    end
  until command = '.';

  writeln(Title);
  for y := Edge downto -Edge do
  begin
    for x := -Edge to Edge do
      write(robot.map[y][x]);
    writeln
  end;
  writeln('steps: ', robot.steps, ', blocked: ', robot.blocked);
  writeln('squared distance: ', sqr(robot.place.x) + sqr(robot.place.y))
end.
