"""What a NullCat class inherits through a long chain of the program's own classes."""

from harness import QuadcTest


def chain(first, last):
    return "".join(f"class C{number} : C{number - 1} {{ }}\n" for number in range(first, last + 1))


class InheritanceTest(QuadcTest):
    def test_members_and_interfaces_come_from_the_right_superclass(self):
        self.write("p.sb", """
            using java.util.ArrayList
            class C0 : ArrayList<String>, Runnable {
                var size0 = 7
                fn run() { println "run 0" }
                fn f(): Object { return "f 0" }
                fn f(x: Int): Int { return x + 1 }
            }
            class Other : C0 { fn f(x: Int): Int { return 0 }; fn onlyHere() { } }
            class C21 : C20 { fn f(): String { return "f 21" } }
            class C41 : C40 { fn f(): String { return "f 41" }; fn run() { println "run 41" } }
            fn main() {
                val deep = new C41()
                val root: C0 = deep
                val task: Runnable = deep
                deep.add("kept")
                task.run()
                println root.f()
                println new C30().f().length()
                println deep.f(deep.size0) + deep.get(0).length()
                println([deep, new Other()][1].f(5))
            }
        """ + chain(1, 20) + chain(22, 40))
        self.assertEqual(self.quadc("run", "p.sb").stdout, "run 41\nf 41\n4\n12\n0\n")

    def test_a_member_of_another_branch_is_not_inherited(self):
        self.write("p.sb", "class C0 { }\nclass Other : C0 { fn only() { } }\nfn main() { new C3().only() }\n" +
                   chain(1, 3))
        self.assertIn("only", self.quadc("p.sb", status=1).stderr)

    def test_a_cycle_and_a_chain_past_the_limit_get_one_error_each(self):
        self.write("cycle.sb", "class C0 : C9 { }\n" + chain(1, 12))
        self.assertEqual(self.quadc("cycle.sb", status=1).stderr.count("'C9' inherits from itself"), 1)
        self.write("long.sb", "class C0 { }\n" + chain(1, 5010))
        self.assertEqual(self.quadc("long.sb", status=1).stderr.count("more than 5000 superclasses"), 1)
