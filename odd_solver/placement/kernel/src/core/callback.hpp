#pragma once

namespace odd {

// A reference to a function object that outlives it. Unlike std::function, it never allocates.
template <class... Arguments>
class Callback {
  public:
    template <class Callable>
    Callback(const Callable& callable)
        : callable_(&callable),
          call_([](const void* it, Arguments... arguments) { (*static_cast<const Callable*>(it))(arguments...); }) {}
    void operator()(Arguments... arguments) const { call_(callable_, arguments...); }

  private:
    const void* callable_;
    void (*call_)(const void*, Arguments...);
};

}  // namespace odd
