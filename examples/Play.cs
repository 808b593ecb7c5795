// The same as play.c, in C#. The shared library has to be where the system finds it.
//
//   mcs Play.cs && mono Play.exe
using System;
using System.Runtime.InteropServices;
using System.Text;

static class Play {
  [StructLayout(LayoutKind.Sequential)]
  struct Search {
    public double Seconds;
    public ulong Nodes;
    public double Clock, Increment, Overhead;
    public int HasClock, MovesToGo, Depth, IsInfinite, Lines, MoveCount;
    public IntPtr Moves, OnProgress, ShouldStop, Context;
  }

  [StructLayout(LayoutKind.Sequential)]
  struct Result {
    public ulong Nodes;
    public double Seconds;
    public int Move, Depth;
    public IntPtr Lines, LineCount;
  }

  [DllImport("halma")] static extern IntPtr halma_message();
  [DllImport("halma")] static extern int halma_game_new(string variant, string fen, out IntPtr game);
  [DllImport("halma")] static extern int halma_game_legal_moves(IntPtr game, int[] moves, IntPtr room, out IntPtr count);
  [DllImport("halma")] static extern int halma_game_push(IntPtr game, int move);
  [DllImport("halma")] static extern void halma_game_free(IntPtr game);
  [DllImport("halma")] static extern int halma_engine_new(IntPtr options, out IntPtr engine);
  [DllImport("halma")] static extern int halma_engine_search(IntPtr engine, IntPtr game, ref Search limits, out Result best);
  [DllImport("halma")] static extern void halma_engine_free(IntPtr engine);
  [DllImport("halma")] static extern int halma_record_new(IntPtr game, out IntPtr record);
  [DllImport("halma")] static extern int halma_record_text(IntPtr record, byte[] text, IntPtr room, out IntPtr size);
  [DllImport("halma")] static extern void halma_record_free(IntPtr record);

  static void Must(int status) {
    if (status != 0) throw new InvalidOperationException(Marshal.PtrToStringAnsi(halma_message()));
  }

  static bool IsOver(IntPtr game) {
    halma_game_legal_moves(game, null, IntPtr.Zero, out IntPtr count);  // asks for the number
    return count == IntPtr.Zero;
  }

  static string RecordOf(IntPtr game) {
    Must(halma_record_new(game, out IntPtr record));
    halma_record_text(record, null, IntPtr.Zero, out IntPtr size);
    var text = new byte[(int)size];
    Must(halma_record_text(record, text, size, out size));
    halma_record_free(record);
    return Encoding.UTF8.GetString(text, 0, text.Length - 1);
  }

  static void Main(string[] arguments) {
    Must(halma_game_new(arguments.Length > 0 ? arguments[0] : "halma,win=filled", null, out IntPtr game));
    Must(halma_engine_new(IntPtr.Zero, out IntPtr engine));
    var limits = new Search { Nodes = 20000 };
    while (!IsOver(game)) {
      Must(halma_engine_search(engine, game, ref limits, out Result best));
      Must(halma_game_push(game, best.Move));
    }
    Console.Write(RecordOf(game));
    halma_engine_free(engine);
    halma_game_free(game);
  }
}
